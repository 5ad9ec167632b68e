-- For PostgreSQL and H2.
CREATE TABLE IF NOT EXISTS orders (
  id         BIGINT PRIMARY KEY,
  customer   VARCHAR(100) NOT NULL,
  total      NUMERIC(12, 2) NOT NULL,
  due        DATE,
  paid       BOOLEAN NOT NULL,
  updated_at TIMESTAMP(6) NOT NULL
);

CREATE INDEX IF NOT EXISTS orders_updated_at ON orders (updated_at);

INSERT INTO orders
SELECT * FROM (VALUES
  (1, 'Xi''an Tools', 1250.00, DATE '2024-02-29', TRUE, TIMESTAMP '2024-01-30 09:15:00.123456'),
  (2, '北京五金', 89.90, DATE '2024-03-01', FALSE, TIMESTAMP '2024-01-31 17:40:12.5'),
  (3, 'Ødegård & Sønn', 0.05, NULL, FALSE, TIMESTAMP '2024-01-31 17:40:12.5')) AS sample
WHERE NOT EXISTS (SELECT 1 FROM orders);
