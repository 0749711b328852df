"""ROUGE, evaluation runs, and the training of the models that ship with qfsum."""
