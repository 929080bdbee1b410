"""The optional pretrained models that give the Blend the meaning of words."""
