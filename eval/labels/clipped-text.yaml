real:
  "sb-admin/tables div.card-body div.table-responsive": The first button of the pagination is cut off where scrolling cannot show it.
