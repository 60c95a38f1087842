unreal:
  "django-admin/add-group font button#id_permissions_add_all": The button is in another sans-serif font than the text far above it, and nobody would notice.
  "django-admin/add-group font button#id_permissions_remove_all": The button is in another sans-serif font than the text far above it, and nobody would notice.
  "django-admin/user font button#id_groups_add_all": The button is in another sans-serif font than the text far above it, and nobody would notice.
  "django-admin/user font button#id_groups_remove_all": The button is in another sans-serif font than the text far above it, and nobody would notice.
  "django-admin/user font button#id_user_permissions_add_all": The button is in another sans-serif font than the text far above it, and nobody would notice.
  "django-admin/user font button#id_user_permissions_remove_all": The button is in another sans-serif font than the text far above it, and nobody would notice.
