cdef packed struct Choice:  # `CHOICE` to Python
    double score
    unsigned char tag
