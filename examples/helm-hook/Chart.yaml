apiVersion: v2
name: shop
description: An application whose install or upgrade fails if its review does.
version: 0.1.0
