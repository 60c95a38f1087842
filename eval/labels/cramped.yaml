real:
  "adminlte/invoice separation div.col-12 button.btn.btn-primary.float-right": Two buttons of different widths are stacked with no gap.
  "gitea/repository-settings separation div.field button.ui.red.button": Two buttons of different widths are stacked with no gap.
  "tabler/dashboard separation label.form-selectgroup-item span.form-selectgroup-label.d-flex.align-items-center": Two round cards are stacked with no gap.
unreal:
  "jupyterlab/launcher separation h3.lm-AccordionPanel-title span.lm-AccordionPanel-titleLabel": There is a gap between the arrow and the heading.
  "redoc/reference separation div.api-content h2.copjkU": The link beside the heading cannot be seen, so nothing touches it.
