create table teas (id integer primary key, name text, origin text, price real);
insert into teas values (1, 'Sencha', 'Japan', 12.5), (2, 'Assam', 'India', 10), (3, 'Tieguanyin', 'China', 17.5);
create table orders (id integer primary key, tea integer references teas (id), packets integer, status text, placed text);
with recursive n(i) as (select 1 union all select i + 1 from n where i < 15)
insert into orders select i, 1 + i % 3, 1 + i * 7 % 5, iif(i % 4, 'delivered', 'open'), date('2026-01-01', i || ' days') from n;
