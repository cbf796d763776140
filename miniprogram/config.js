module.exports = {
  /** 云开发的环境 ID；留空则用默认环境。 */
  env: '',
  /** 后端部署在云托管时，填服务名；留空则调用云函数。 */
  container: '',
  /** 后端部署在自己的服务器上时，填 https:// 开头的地址。 */
  url: '',
  /** 后端设置了 DAOGOU_IDENTITY=header 时改为 false：身份由网关提供，不用登录。 */
  containerLogin: true,
};
