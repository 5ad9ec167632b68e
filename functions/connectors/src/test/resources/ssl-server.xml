<!-- The test cluster's certificate, which the test makes. -->
<configuration>
  <property><name>ssl.server.keystore.location</name><value>${javax.net.ssl.trustStore}</value></property>
  <property><name>ssl.server.keystore.password</name><value>${javax.net.ssl.trustStorePassword}</value></property>
</configuration>
