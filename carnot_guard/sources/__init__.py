"""The figures that the model was given, with their labels. They are found on demand."""
