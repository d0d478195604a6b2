"""Gathering songs, lyrics and release years from MusicBrainz, Spotify and LRCLIB."""
