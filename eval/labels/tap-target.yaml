real:
  "gradio/chat div.wrapper div.icon-button-wrapper.top-panel.hide-top-corner": Three small icons touch, and the middle one clears the chat.
  "phpmyadmin/database div#navigation_controls": Two 16 px icons are side by side.
  "phpmyadmin/database div#navipanellinks": Six 16 px icons are side by side.
  "uikit/overview div.uk-first-column ul.uk-dotnav": Six 10 px dots are close together.
