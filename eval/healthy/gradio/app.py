import sys

import gradio as gr

with gr.Blocks(title="Tea shop") as app:
    gr.Markdown("# Brewing advice\nSay what you are making, and get a time and a temperature.")
    with gr.Row():
        with gr.Column():
            tea = gr.Textbox(label="Tea", placeholder="Sencha")
            cups = gr.Slider(1, 8, 2, step=1, label="Cups")
            gr.Dropdown(["Teapot", "Mug", "Gaiwan"], label="Vessel")
            gr.Radio(["Mild", "Medium", "Strong"], value="Medium", label="Strength")
            gr.CheckboxGroup(["Milk", "Sugar", "Lemon"], label="With")
            with gr.Row():
                gr.Button("Clear")
                gr.Button("Advise", variant="primary")
        with gr.Column():
            gr.Label({"Green": 0.72, "Oolong": 0.2, "Black": 0.08}, label="Kind")
            gr.Dataframe([["First", 70, 60], ["Second", 75, 30]], headers=["Infusion", "Degrees", "Seconds"])
            gr.File(label="Label of the packet")
    gr.Examples([["Sencha", 2], ["Assam", 4]], [tea, cups])

with app.route("Chat", "/chat"):
    gr.Chatbot([{"role": "user", "content": "How long does sencha need?"}, {"role": "assistant", "content": "Give it two minutes at **70 degrees**."}])
    gr.MultimodalTextbox(placeholder="Ask about tea", show_label=False)

app.launch(server_name="127.0.0.1", server_port=int(sys.argv[1]), ssr_mode=False)
