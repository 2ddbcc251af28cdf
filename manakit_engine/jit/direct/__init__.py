"""Translating plain functions straight from their syntax, which is over ten times quicker than numba.

It knows numbers, records, branches and loops, and gives each the meaning that numba does. At anything else, a mistake
included, it raises `NotPlain`, and numba translates the function or says what is wrong with it.
"""
