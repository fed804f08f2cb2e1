# The manual as a site: `mkdocs serve` shows it, and `mkdocs build --strict` checks it.
site_name: Suave
site_description: Action games that are also fast Gymnasium environments, with a lab that balances their levels
site_dir: build/manual
use_directory_urls: false  # so that the pages also open from a folder; only the search needs a server
exclude_docs: |
  *.py
  *.toml
  __pycache__/

theme:
  name: material
  font: false  # the reader's own fonts, so that no page asks another host for anything
  logo: images/logo.svg
  favicon: images/logo.svg
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - navigation.top
    - search.highlight
    - toc.follow
extra_css: [style.css]
extra:
  generator: false
copyright: The code, art and music are under the MIT licence.

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
      # The anchors that git hosts make, so that one link works in both places.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            filters: ["!^_"]
            docstring_options: { returns_multiple_items: false, returns_named_value: false }
            docstring_section_style: list
            group_by_category: false
            heading_level: 3
            line_length: 88
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
hooks: [docs/reference/commands.py]
watch: [suave_env]

nav:
  - Home:
      - Overview: index.md
      - installing.md
  - Tutorials:
      - tutorials/train-an-agent.md
      - tutorials/balance-a-level.md
      - tutorials/test-a-rule.md
      - tutorials/write-a-game.md
  - Guides:
      - For players:
          - playing.md
          - packs.md
      - For researchers:
          - environment.md
          - training.md
          - benchmark.md
          - other-tools.md
          - datasets.md
          - performance.md
      - For level designers:
          - config.md
          - editor.md
          - balancing.md
          - verdicts.md
          - campaigns.md
          - playtests.md
      - For testers:
          - testing.md
          - files.md
      - For game programmers:
          - own-game.md
          - kit.md
  - Games:
      - Suave:
          - Rules: suave.md
          - Environment: suave-environment.md
          - overdrive.md
          - suave-patterns.md
      - Tenebris:
          - Rules: tenebris.md
          - Environment: tenebris-environment.md
      - Oblivion:
          - Rules: oblivion.md
          - Environment: oblivion-environment.md
      - Alchemist:
          - Rules: alchemist.md
          - Environment: alchemist-environment.md
  - Glossary: glossary.md
  - Reference:
      - Overview: reference/index.md
      - reference/commands.md
      - reference/package.md
      - reference/environments.md
      - reference/balance.md
      - reference/benchmark.md
      - reference/testing.md
      - reference/kit.md
  - Contributing:
      - contributing.md
      - architecture.md
