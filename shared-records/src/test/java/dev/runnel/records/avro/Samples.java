package dev.runnel.records.avro;

import dev.runnel.records.io.ByteSource;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Avro data for tests, made by Avro's own library or by us. */
final class Samples {
  private Samples() {}

  static byte[] fileByAvro(Schema schema, Iterable<?> records, BlockCodec codec, int blockBytes)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.fromString(codec.avroName())).setSyncInterval(blockBytes);
      writer.create(schema, bytes, new byte[16]);
      for (Object record : records) {
        writer.append(record);
      }
    }
    return bytes.toByteArray();
  }

  static AvroEncoder encoder(AvroLayout layout, BlockCodec codec) {
    return new AvroEncoder(layout, batch -> batch, codec, Map.of());
  }

  static byte[] written(AvroEncoder encoder, RecordStream records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    encoder.write(records, bytes);
    return bytes.toByteArray();
  }

  static RecordStream open(byte[] file) throws IOException {
    return new AvroDecoder().container(source(file), _ -> true);
  }

  static List<Object[]> rows(RecordStream records) throws IOException {
    try (records) {
      List<Object[]> rows = new ArrayList<>();
      OrderedResults<Batch> batches = records.batches();
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int i = 0; i < batch.size(); i++) {
          rows.add(batch.row(i));
        }
      }
      return rows;
    }
  }

  static ByteSource source(byte[] bytes) {
    return new ByteSource() {
      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public long size() {
        return bytes.length;
      }
    };
  }
}
