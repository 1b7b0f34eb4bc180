"""The draws for people who enter alone: who partners whom, against whom, and who sits out."""
