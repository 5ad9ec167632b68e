<configuration>
  <property><name>ssl.client.truststore.location</name><value>${javax.net.ssl.trustStore}</value></property>
  <property><name>ssl.client.truststore.password</name><value>${javax.net.ssl.trustStorePassword}</value></property>
</configuration>
