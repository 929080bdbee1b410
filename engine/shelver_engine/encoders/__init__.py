"""The optional pretrained model that gives the Blend the meaning of words."""
