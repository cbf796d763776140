const config = require('./config');

App({
  onLaunch() {
    if (!config.url) wx.cloud.init(config.env ? { env: config.env } : {});
  },
});
