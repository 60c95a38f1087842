real:
  "swagger-ui/operations level button.model-box-control span": Each value sits half a line below its name.
  "tabler/dashboard level div.ms-2 input.form-control.form-control-sm[type=text]": The labels have wrapped, and the two fields are on different lines of one bar.
