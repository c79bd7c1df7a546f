name: Workshop

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install .
      - name: Build the site, and the offline site as a zip inside it
        run: |
          arena workshop -o build/pages
          arena workshop -o build/workshop-offline --offline
          python -m zipfile -c build/pages/workshop-offline.zip build/workshop-offline
      - name: Keep the offline site, also where Pages is off
        uses: actions/upload-artifact@v4
        with:
          name: workshop-offline
          path: build/workshop-offline
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/pages

  deploy:
    needs: build
    if: github.event.repository.has_pages
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
