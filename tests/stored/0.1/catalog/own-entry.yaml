format: 1
name: own-entry
extends: python-git
description: An entry of the user.
source: git://127.0.0.1:22218/ops
versions: [v1.0]
