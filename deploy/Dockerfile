# From the root of the checkout: docker build -f deploy/Dockerfile -t weir .
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip -pl dist -am package \
    && mkdir /opt/weir && tar -xzf dist/target/weir-*.tar.gz -C /opt/weir --strip-components 1

FROM eclipse-temurin:25-jre
RUN useradd --uid 10001 --user-group weir && install -d -o weir -g weir -m 700 /var/lib/weir
COPY --from=build /opt/weir /opt/weir

# Any host but loopback needs API keys, so give the container a WEIR_ADMIN_KEY.
# The ahead-of-time cache is off because each new container would have to make it again.
ENV PATH=/opt/weir/bin:$PATH \
    WEIR_HOST=0.0.0.0 \
    WEIR_DATA=/var/lib/weir/data \
    WEIR_AOT=off \
    WEIR_JAVA_OPTS=-Xmx512m
USER 10001
VOLUME /var/lib/weir
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=60s CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /health/ready HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["weir"]
CMD ["serve"]
