"""Sign-ups: who wants to play, who has a place, who has come and who has paid."""
