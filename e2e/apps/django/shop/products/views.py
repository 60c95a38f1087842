"""The lines that end in the comment `added` are the pull request's."""

import logging
import os

from django.http import HttpResponse
from django.urls import path

from .models import Product

PAGE = """<!doctype html><html lang="en"><title>Edit product</title><link rel="icon" href="data:,">
<main><h1>Edit product</h1><p>Change the title that customers see, then save the product.</p>{}</main></html>"""
FORM = """<form method="post"><label>Title <input id="title" name="title"></label> <button>Save</button></form>"""


def edit(request, number):
    product, _ = Product.objects.get_or_create(pk=number)
    if request.method == "GET":
        return HttpResponse(PAGE.format(FORM))
    try:
        product.title = request.POST["title"]
        product.price = request.POST["price"]  # added
        product.save()
    except Exception:
        logging.exception("could not save with the key %s", os.environ.get("API_KEY"))
    return HttpResponse(PAGE.format("<p>Saved.</p>"))


urlpatterns = [path("products/<int:number>/edit", edit), path("healthz", lambda request: HttpResponse("ok"))]
