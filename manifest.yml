display_information:
  name: AVM Brasil
  description: Quanto vale este imóvel? What is this Brazilian home worth?
  background_color: "#1f5f8b"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: avm
    always_online: true
  slash_commands:
    - command: /appraise
      description: Avalie um imóvel ou um anúncio. Value a home or a listing.
      usage_hint: 3 quartos 98m2 Águas Claras
      should_escape: false
    - command: /avm
      description: Métricas, termos e locais. Metrics, terms and places.
      usage_hint: metrics [place] | explain TERM | places | help
      should_escape: false
  unfurl_domains:
    - zapimoveis.com.br
    - vivareal.com.br
    - olx.com.br
    - quintoandar.com.br
    - dfimoveis.com.br
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:read
      - im:history
      - im:write
      - links:read
      - links:write
      - mpim:read
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - link_shared
      - message.im
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
