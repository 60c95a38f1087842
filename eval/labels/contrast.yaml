real:
  "adminlte/dashboard #007bff on #f4f6f9": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #007bff on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #28a745 on #f2f2f2": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #28a745 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #7f7f7f on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #869099 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #dc3545 on #f2f2f2": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #ffc107 on #ffffff": The text is faint and hard to read.
  "adminlte/dashboard #ffffff on #007bff": The text can be read, but it is in use and under WCAG AA.
  "adminlte/dashboard #ffffff on #17a2b8": The text can be read, but it is in use and under WCAG AA.
  "adminlte/form #ffffff on #28a745": The text can be read, but it is in use and under WCAG AA.
  "agency/landing #6c757d on a picture in section#contact": The text is faint and hard to read.
  "agency/landing #ced4da on #ffffff": The placeholder is all that names the field, and it is faint.
  "agency/landing #ffffff on #ffc800": The text is faint and hard to read.
  "datasette/database #007bff on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "datasette/database #999999 on #f7f7f7": The text can be read, but it is in use and under WCAG AA.
  "datasette/database #ffffff on #007bff": The text can be read, but it is in use and under WCAG AA.
  "datasette/table #aaaaaa on #f8fafb": The text is faint and hard to read.
  "datasette/table #aaaaaa on #ffffff": The text is faint and hard to read.
  "dokuwiki/article #999999 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "gitea/dashboard #4183c4 on #f6f7fa": The text can be read, but it is in use and under WCAG AA.
  "gitea/dashboard #4183c4 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "gitea/issue #ffffff on #21ba45": The text can be read, but it is in use and under WCAG AA.
  "gitea/new-issue #4183c4 on #f8f9fb": The text can be read, but it is in use and under WCAG AA.
  "gitea/repository #ffffff on #4183c4": The text can be read, but it is in use and under WCAG AA.
  "gitea/repository-settings #7a8188 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "gradio/form #bbbbc2 on #ffffff": The text is faint and hard to read.
  "gradio/form #f97316 on #fff7ed": The text can be read, but it is in use and under WCAG AA.
  "gradio/form #f97316 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "gradio/form #ffffff on #f97316": The text can be read, but it is in use and under WCAG AA.
  "jupyterlab/launcher #f57c00 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "node-red/editor #666666 on #121212": The text is faint and hard to read.
  "node-red/editor #aaaaaa on #f7f7f7": The text is faint and hard to read.
  "node-red/editor #aaaaaa on #ffffff": The text is faint and hard to read.
  "phpmyadmin/rows #3a7ead on #d3dce3": The text can be read, but it is in use and under WCAG AA.
  "redoc/reference #92989b on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "redoc/reference #d41f1c on #11171a": The text can be read, but it is in use and under WCAG AA.
  "rustdoc/enum #ad7c37 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "rustdoc/module #3e999f on #f5f5f5": The text can be read, but it is in use and under WCAG AA.
  "rustdoc/module #718c00 on #f5f5f5": The text can be read, but it is in use and under WCAG AA.
  "rustdoc/module #808080 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "rustdoc/module #8e908c on #f5f5f5": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/cards #1cc88a on a picture in div.col-xl-3 div.card.border-left-success.shadow": The text is faint and hard to read.
  "sb-admin/cards #b7b9cc on #ffffff": The text is faint and hard to read.
  "sb-admin/dashboard #1cc88a on #ffffff": The text is faint and hard to read.
  "sb-admin/dashboard #36b9cc on #ffffff": The text is faint and hard to read.
  "sb-admin/dashboard #7c7c7e on #f8f9fc": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #858796 on #f8f9fc": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #858796 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #8ee4c5 on #1cc88a": The colour's code can hardly be made out on its card.
  "sb-admin/dashboard #9bdce6 on #36b9cc": The text is faint and hard to read.
  "sb-admin/dashboard #a7b9ef on #4e73df": The text is faint and hard to read.
  "sb-admin/dashboard #adaeb4 on #5a5c69": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #c2c3cb on #858796": The text is faint and hard to read.
  "sb-admin/dashboard #f3a59d on #e74a3b": The text is faint and hard to read.
  "sb-admin/dashboard #f6c23e on #ffffff": The text is faint and hard to read.
  "sb-admin/dashboard #fbe19f on #f6c23e": The colour's code can hardly be made out on its card.
  "sb-admin/dashboard #ffffff on #1cc88a": The text is faint and hard to read.
  "sb-admin/dashboard #ffffff on #36b9cc": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #ffffff on #858796": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #ffffff on #e74a3b": The text can be read, but it is in use and under WCAG AA.
  "sb-admin/dashboard #ffffff on #f6c23e": The text is faint and hard to read.
  "sb-admin/dashboard #ffffff66 on a picture in ul#accordionSidebar": The text is faint and hard to read.
  "sb-admin/dashboard #ffffff80 on a picture in ul#accordionSidebar": The text is faint and hard to read.
  "sb-admin/dashboard #ffffffcc on a picture in ul#accordionSidebar": The text can be read, but it is in use and under WCAG AA.
  "sphinx-rtd/contents #808080 on #fcfcfc": The text can be read, but it is in use and under WCAG AA.
  "sphinx-rtd/contents #e74c3c on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "sphinx-rtd/module #2980b9 on #e7f2fa": The text can be read, but it is in use and under WCAG AA.
  "sphinx-rtd/module #ffffff on #6ab0de": The text can be read, but it is in use and under WCAG AA.
  "streamlit/dashboard #808495 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "streamlit/dashboard #828180 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operation #808080 on #e7f5ef": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #4990e2 on #fafafa": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #4990e2 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #49cc90 on #ffffff": The text is faint and hard to read.
  "swagger-ui/operations #d36363 on #333333": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on #49cc90": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on #62a03f": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on #7d8492": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on #89bf04": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on #f93e3e": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on #fca130": The text can be read, but it is in use and under WCAG AA.
  "swagger-ui/operations #ffffff on a picture in button.opblock-summary-control span.opblock-summary-method": The text can be read, but it is in use and under WCAG AA.
  "tabler/dashboard #066fd1 on a picture in div.card-stamp-icon svg.icon.icon-1": The text can be read, but it is in use and under WCAG AA.
  "tabler/dashboard #2fb344 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "tabler/dashboard #f59f00 on #ffffff": The text is faint and hard to read.
  "tabler/landing #9ca3af on #ffffff": The placeholder is all that names the field, and it is faint.
  "tabler/settings #2fb344 on #eaf7ec": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #1e87f0 on #d8eafc": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #1e87f0 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #1e87f0 on a picture in div.uk-inline-clip img": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #32d296 on #edfbf6": The text is faint and hard to read.
  "uikit/overview #32d296 on #ffffff": The text is faint and hard to read.
  "uikit/overview #999999 on #f8f8f8": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #999999 on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #bcdbfb on #1e87f0": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #f0506e on #f8f8f8": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #f0506e on #fef4f6": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #f0506e on #ffffff": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #faa05a on #fff6ee": The text is faint and hard to read.
  "uikit/overview #faa05a on #ffffff": The text is faint and hard to read.
  "uikit/overview #ffffff on #1e87f0": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #ffffff on #32d296": The text is faint and hard to read.
  "uikit/overview #ffffff on #f0506e": The text can be read, but it is in use and under WCAG AA.
  "uikit/overview #ffffff on #faa05a": The text is faint and hard to read.
unreal:
  "gitea/repository #8b8f91 on #f9fafb": The button is disabled.
  "gitea/repository-settings #808285 on #ffffff": The group of fields is dimmed because its option is not chosen.
  "gitea/repository-settings #8e9397 on #eeeff1": The group of fields is dimmed because its option is not chosen.
  "gitea/repository-settings #b6babe on #ffffff": The group of fields is dimmed because its option is not chosen.
  "gitea/repository-settings #b7bbbf on #ffffff": The group of fields is dimmed because its option is not chosen.
  "rustdoc/module #ffbb66 on #ffffff": It is an icon, not text.
  "swagger-ui/operations #878b95 on #fafafa": The whole row of a deprecated operation is dimmed on purpose.
  "swagger-ui/operations #f7f7f7 on #ebebeb": The whole row of a deprecated operation is dimmed on purpose.
