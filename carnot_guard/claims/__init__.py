"""One file for each kind of claim. A rule only proposes a claim, and `judging` settles it."""
