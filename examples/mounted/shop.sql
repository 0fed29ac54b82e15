-- Sample data.
create table customers (id integer primary key, name text not null, status text not null);
insert into customers values (1, 'Ana Sample', 'pending'), (2, 'Ben Sample', 'pending');
