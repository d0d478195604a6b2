"""Making models: fine-tuning, distillation and pre-training, all on one Accelerate loop."""
