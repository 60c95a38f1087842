create database shop;
create table shop.teas (id int primary key, name varchar(40), origin varchar(40), price decimal(6, 2));
create table shop.orders (id int primary key, tea int, packets int);
insert into shop.teas values (1, 'Sencha', 'Japan', 12.5), (2, 'Assam', 'India', 10), (3, 'Tieguanyin', 'China', 17.5), (4, 'Rooibos', 'South Africa', 8);
