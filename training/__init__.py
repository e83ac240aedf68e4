"""Fine-tuning, augmentation, validation and export; needs the `train` extra."""
