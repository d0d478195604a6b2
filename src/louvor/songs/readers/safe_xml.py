"""Parsing XML without expanding entities."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from louvor.errors import InputError


def parse(data: str | bytes) -> Element:
    """The root element. Names lose their namespaces, which differ between versions of one format."""
    try:
        root: Element = fromstring(data.lstrip())
    except DefusedXmlException as error:
        raise InputError("it declares XML entities, which are never expanded") from error
    except ParseError as error:
        raise InputError(f"it is not valid XML: {error}") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def attribute(element: Element | None, name: str) -> str | None:
    """The value of an attribute that is in some namespace."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.endswith(f"}}{name}")), None)
