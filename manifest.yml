display_information:
  name: AVM Brasil
  description: Quanto vale este imóvel? What is this Brazilian home worth?
  background_color: "#1f5f8b"
features:
  agent_view:
    agent_description: >-
      Descreva um imóvel, ou encaminhe um anúncio, e receba o valor, a faixa e os comparáveis.
      Describe a Brazilian home, or forward an ad, to get its value, range and comparables.
    suggested_prompts:
      - title: Avaliar um imóvel
        message: Quanto vale um apartamento de 3 quartos e 98 m² em Águas Claras, Brasília?
      - title: Este preço está caro?
        message: "Apartamento de 70 m², 2 quartos, em Moema, São Paulo, por R$ 950 mil: está caro?"
      - title: Bairros mais caros
        message: Quais são os bairros mais caros de São Paulo?
      - title: Value a home, in English
        message: What is a 70 m² 2-bedroom flat in Moema, São Paulo worth?
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: avm
    always_online: true
  shortcuts:
    - name: Avaliar este anúncio
      type: message
      callback_id: appraise_message
      description: Avalia o anúncio desta mensagem, só para você. Values this message's ad, for you alone.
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
      - assistant:write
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
