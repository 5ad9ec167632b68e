package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.TypeRef;
import com.jayway.jsonpath.spi.json.AbstractJsonProvider;
import com.jayway.jsonpath.spi.mapper.MappingProvider;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows Jayway a tree as the maps, lists and scalars that it knows, with no data binding. */
final class PlainValues extends AbstractJsonProvider implements MappingProvider {
  static final PlainValues INSTANCE = new PlainValues();

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** A decimal that finds its way back to its node, and so to its spelling. */
  private static final class Decimal extends BigDecimal {
    private static final long serialVersionUID = 1;

    private final transient JsonNode node;

    Decimal(JsonNode node) {
      super(node.decimalValue().unscaledValue(), node.decimalValue().scale());
      this.node = node;
    }
  }

  private PlainValues() {}

  static @Nullable Object of(JsonNode node) {
    return switch (node.getNodeType()) {
      case OBJECT -> {
        Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(node.size());
        node.forEachEntry((name, member) -> map.put(name, of(member)));
        yield map;
      }
      case ARRAY -> {
        List<@Nullable Object> list = new ArrayList<>(node.size());
        node.forEach(element -> list.add(of(element)));
        yield list;
      }
      case NUMBER -> node.isBigDecimal() ? new Decimal(node) : node.numberValue();
      case BOOLEAN -> node.booleanValue();
      case NULL, MISSING -> null;
      case STRING, BINARY, POJO -> node.asText();
    };
  }

  static JsonNode tree(@Nullable Object value) {
    return switch (value) {
      case null -> NODES.nullNode();
      case Map<?, ?> map -> {
        ObjectNode object = NODES.objectNode();
        map.forEach((name, member) -> object.set(String.valueOf(name), tree(member)));
        yield object;
      }
      case Iterable<?> elements -> {
        ArrayNode array = NODES.arrayNode();
        elements.forEach(element -> array.add(tree(element)));
        yield array;
      }
      case Decimal decimal -> decimal.node;
      case Integer number -> NODES.numberNode(number);
      case Long number -> NODES.numberNode(number);
      case BigInteger number -> NODES.numberNode(number);
      case Number number -> NODES.numberNode(number.doubleValue());
      case Boolean flag -> NODES.booleanNode(flag);
      default -> NODES.textNode(value.toString());
    };
  }

  @Override
  public @Nullable Object parse(String json) {
    return of(Json.parse(json));
  }

  @Override
  public @Nullable Object parse(InputStream json, String charset) {
    throw new UnsupportedOperationException("documents arrive as trees");
  }

  @Override
  public String toJson(Object value) {
    return Json.text(tree(value));
  }

  @Override
  public Object createArray() {
    return new ArrayList<>();
  }

  @Override
  public Object createMap() {
    return new LinkedHashMap<>();
  }

  @Override
  public <T> T map(Object value, Class<T> type, Configuration configuration) {
    return type.cast(value);
  }

  @Override
  public <T> T map(Object value, TypeRef<T> type, Configuration configuration) {
    throw new UnsupportedOperationException("no path asks for a generic type");
  }
}
