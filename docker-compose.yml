services:
  nimlab:
    build: .
    ports:
      - "4000:4000" # nc, telnet and programs
      - "4080:4080" # the page
    environment:
      # The zone in which due times are typed and shown, such as Europe/Paris.
      TZ: ${TZ:-UTC}
      # Any option goes here as its variable; `nimlab --help` lists them.
      NIMLAB_MAX_CONNECTIONS: "10000"
      # NIMLAB_PUBLIC_URL: http://nim.example.edu:4080
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 10s
    ulimits:
      nofile: 16384
    cap_drop:
      - ALL
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"

volumes:
  data:
