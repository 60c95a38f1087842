import streamlit as st

TEAS = {"Tea": ["Sencha", "Assam", "Oolong", "Rooibos"], "Orders": [412, 388, 164, 97], "Revenue": [5150, 3880, 2870, 820]}


def dashboard():
    st.title("Tea shop")
    for column, figure in zip(st.columns(3), [("Orders", "1,061", "8%"), ("Revenue", "12,720", "-2%"), ("Returns", "14", "1")]):
        column.metric(*figure, border=True)
    chart, notes = st.tabs(["By tea", "Notes"])
    chart.bar_chart(TEAS, x="Tea", y="Orders")
    notes.write("Sencha sold out twice.")
    st.table(TEAS)
    st.progress(0.6, "Target for the quarter")
    st.expander("How we count").write("An order counts when it is paid.")
    st.info("Figures are in euros.")


def order():
    st.title("New order")
    with st.form("order"):
        left, right = st.columns(2)
        left.text_input("Name", placeholder="Your full name")
        right.selectbox("Tea", TEAS["Tea"])
        left.number_input("Packets", 1, 20, 2)
        right.multiselect("Extras", ["Strainer", "Tin", "Card"], ["Tin"])
        st.slider("Strength", 1, 10, 4)
        st.radio("Delivery", ["Standard", "Express", "Collect"], horizontal=True)
        st.text_area("Message")
        st.checkbox("Wrap it as a gift")
        st.form_submit_button("Place the order", type="primary")


st.navigation([st.Page(dashboard, title="Dashboard"), st.Page(order, title="New order")]).run()
