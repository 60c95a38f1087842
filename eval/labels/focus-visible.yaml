real:
  "adminlte/dashboard a": Its picture is the same before and after Tab reaches it.
  "adminlte/form button": Its picture is the same before and after Tab reaches it.
  "dokuwiki/article a": Its picture is the same before and after Tab reaches it.
  "gitea/issue button": Its picture is the same before and after Tab reaches it.
  "gitea/issues div": It looks disabled, but Tab stops on it and nothing shows that.
  "gitea/repository a": Its picture is the same before and after Tab reaches it.
  "node-red/editor a": It looks disabled, but Tab stops on it and nothing shows that.
  "phpmyadmin/database input": Its picture is the same before and after Tab reaches it.
  "redoc/reference a": Its picture is the same before and after Tab reaches it.
  "sb-admin/dashboard a": Its picture is the same before and after Tab reaches it.
  "sb-admin/dashboard button": Its picture is the same before and after Tab reaches it.
