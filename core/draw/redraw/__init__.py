"""Drawing the rounds still to play, once some are played or the field has changed."""
