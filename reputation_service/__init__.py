"""The reputation service: how well will this worker do in this category, and why?"""
