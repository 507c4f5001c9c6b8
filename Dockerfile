FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --uid 10001 nimlab && install -d -o nimlab -m 700 /data
COPY --from=build /src/target/release/nimlab /usr/local/bin/nimlab
USER nimlab
WORKDIR /data
ENV NIMLAB_HOST=::
EXPOSE 4000 4080
# No shell stands in between, so SIGTERM reaches the server.
ENTRYPOINT ["nimlab"]
