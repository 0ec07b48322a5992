"""`crescent tournament`"""
