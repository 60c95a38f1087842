real:
  "tabler/dashboard GET /preview/js/demo.min.js failed": The script does not match its integrity hash, so it never runs.
unreal:
  "streamlit/order GET /order/_stcore/health 4xx": The application tries this address and then the right one, and the page is whole.
  "streamlit/order GET /order/_stcore/host-config 4xx": The application tries this address and then the right one, and the page is whole.
