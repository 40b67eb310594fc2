"""The plsa-course command: handouts, marking and exam questions for a class."""
