package dev.waystation.router.fleet.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A borrowed connection, without JDBC's ceremony. Java's arrays become PostgreSQL's. */
record Sql(Connection connection) {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Returns the number of rows changed. */
    int execute(String text, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(text)) {
            bind(statement, values).execute();
            return statement.getUpdateCount();
        }
    }

    /** Runs the statement once for each row of values, in one round trip. */
    void executeAll(String text, List<@Nullable Object[]> rows) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(text)) {
            for (@Nullable Object[] values : rows) {
                bind(statement, values).addBatch();
            }
            statement.executeBatch();
        }
    }

    <T> List<T> query(String text, RowReader<T> reader, @Nullable Object... values) throws SQLException {
        List<T> found = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(text);
                ResultSet row = bind(statement, values).executeQuery()) {
            while (row.next()) {
                found.add(reader.read(row));
            }
        }
        return found;
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        int index = 1;
        for (Object value : values) {
            statement.setObject(index++, value);
        }
        return statement;
    }
}
