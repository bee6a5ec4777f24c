class TooLittleData(Exception):
    """No honest figure can be given. The message is a whole sentence that says what is lacking."""
