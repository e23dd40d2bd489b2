"""Guesses the rules that the prose stands for. A guess is only ever shown to a person, in a form."""
