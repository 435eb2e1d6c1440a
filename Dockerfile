# An image that serves MCP, the API and the reader on port 8080.
#
#   docker build -t rfcpipe .                                    every RFC, baked in
#   docker build -t rfcpipe --build-arg FROM=9000 .              a range; also TO, DOCS, CONTENT, SOURCE, DRAFTS, IANA, MODEL
#   docker build -t rfcpipe --build-arg LIBRARY=https://...  .   a published library
#   docker build -t rfcpipe --build-arg LIBRARY=none .           no library: mount one at /data/library.db

FROM golang:1.26-bookworm AS tools
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make tools

FROM tools AS library
RUN apt-get update && apt-get install -y --no-install-recommends rsync
ARG LIBRARY=build
ARG SOURCE DRAFTS IANA DOCS FROM TO CONTENT MODEL
RUN deploy/bake /data

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=library --chown=nonroot:nonroot /data /data
COPY --from=tools /src/bin/ /usr/local/bin/
ENV RFCPIPE_HOME=/data RFCPIPE_HTTP_HOST=0.0.0.0 PORT=8080
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/rfc-serve"]
