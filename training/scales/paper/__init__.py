"""The protocol of Okano, Kawahara and Nomura: a grid of fine-tunes under nested folds."""
