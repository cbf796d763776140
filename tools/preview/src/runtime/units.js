/** The screen is 750 rpx wide. */
export const rpxToVw = (css) => css.replace(/(\d*\.?\d+)rpx\b/g, (_, rpx) => `${rpx / 7.5}vw`);
