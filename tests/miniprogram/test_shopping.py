import re

from playwright.sync_api import expect

from daogou import clock
from tests.miniprogram.test_source import APP


def test_taps_alone_lead_to_a_shade(her):
    her.fits("opening")
    her.tap("找适合我的粉底液")
    her.tap("油皮")
    her.settle()
    while not her.cards().count():
        her.tap(her.screen.locator(".message__buttons").get_by_role("button").first)
        her.settle()
    her.tap(her.cards().first)
    her.fits("product")
    her.tap("帮我选色号")
    her.tap("二白")
    her.tap("暖调")
    her.sees("建议色号")
    her.fits("shade")
    advised = her.screen.locator(".shade .strong").first.inner_text()
    her.tap(her.cards().first)
    her.sees(f"已选 {advised}")


def test_typed_search_shows_cards_within_her_budget_and_a_need_can_be_removed(her):
    her.say("我是油皮，想要粉底液，预算300左右")
    expect(her.cards()).to_have_count(4)
    her.fits("search")
    assert all(
        240 <= float(price.rstrip("起")) <= 360 for price in her.cards().locator(".price").all_inner_texts()
    )
    her.tap("去掉油皮")
    expect(her.button("去掉油皮")).to_have_count(0)
    expect(her.button("去掉粉底液")).to_be_visible()


def test_comparison_is_a_table_whose_columns_open_their_products(her):
    her.say("油皮粉底液300左右")
    her.say("对比前两个")
    columns = her.screen.get_by_role("columnheader")
    expect(columns).to_have_count(2)
    expect(her.screen.get_by_role("row").nth(1)).to_contain_text("价格")
    her.fits("compare")
    name = columns.last.locator(".strong").inner_text()
    her.tap(columns.last)
    expect(her.screen.locator(".summary__name")).to_have_text(name.split()[-1])


def test_conversation_and_unsent_text_survive_a_restart(her):
    her.say("油皮粉底液")
    expect(her.cards()).to_have_count(4)
    her.fill("想找什么", "200以内")
    her.page.reload()
    expect(her.cards()).to_have_count(4)
    her.tap("发送")
    expect(her.button("去掉200元以内")).to_be_visible()
    expect(her.button("去掉油皮")).to_be_visible()
    assert len({event["sessionId"] for event in her.events}) == 1


def test_first_screen_stands_before_the_only_launch_call_and_her_tap_waits_for_it(context, open_phone):
    held = []
    context.route("**/agent", lambda route: held.append(route), times=1)
    her = open_phone()
    her.tap("挑一支口红")
    expect(her.screen.get_by_role("progressbar")).to_be_visible()
    assert [sorted(event) for event in her.events] == [["requestId", "sessionId"]]
    held[0].continue_()
    expect(her.button("去掉口红")).to_be_visible()


def test_message_sent_while_the_backend_is_down_is_kept_and_retried_under_one_id(her):
    her.page.route("**/agent", lambda route: route.abort())
    her.say("油皮粉底液")
    her.sees("暂时连不上")
    her.fits("down")
    her.page.unroute("**/agent")
    her.page.reload()
    her.tap("重试")
    expect(her.cards()).to_have_count(4)
    ids = [event["requestId"] for event in her.events if "userInput" in event]
    assert len(ids) == 3 and len(set(ids)) == 1


def test_reply_that_comes_after_the_timeout_is_not_shown_twice(her):
    her.page.clock.install()
    held = []
    her.page.route("**/agent", lambda route: held.append(route), times=1)
    with her.page.expect_request("**/agent"):
        her.say("油皮粉底液")
    her.page.clock.fast_forward(7000)
    expect(her.cards()).to_have_count(4)
    with her.page.expect_response("**/agent"):
        held[0].continue_()
    her.say("谢谢")
    her.sees("不客气")
    expect(her.screen.locator(".bubble--guide")).to_have_count(2)


def test_turn_is_stamped_with_the_servers_time_though_her_clock_is_years_slow(her):
    her.page.clock.set_system_time("2020-01-01")
    her.say("粉底液")
    her.settle()
    before_ms = clock.now_ms()
    her.say("油皮")
    her.settle()
    assert before_ms - 60_000 < her.events[-1]["sentAtMs"] <= clock.now_ms()


def test_double_tap_sends_once(her):
    her.button("挑一支口红").dblclick()
    expect(her.button("去掉口红")).to_be_visible()
    assert sum("tap" in event for event in her.events) == 1


def test_being_offline_is_shown(her, context):
    context.set_offline(True)
    her.sees("网络已断开")
    context.set_offline(False)
    expect(her.screen.get_by_text("网络已断开")).to_have_count(0)


def test_text_phrased_by_a_model_is_labelled_and_markup_stays_text(her):
    def phrased(route):
        route.fulfill(json=route.fetch().json() | {"aiGenerated": True, "message": "<b>粗体</b>{{draft}}"})

    her.page.route("**/agent", phrased)
    her.say("油皮粉底液")
    her.sees("内容由AI生成")
    her.sees("<b>粗体</b>{{draft}}")


def test_profile_is_saved_only_when_she_agrees_and_deleting_her_data_clears_everything(her):
    her.say("我是油皮，想要粉底液")
    her.tap("我的")
    her.sees("还没有档案")
    her.tap(re.compile("同意记住"))
    expect(her.screen.locator(".profile__label")).to_have_text(["油皮"])
    her.fits("me")
    old_session = her.events[-1]["sessionId"]
    her.tap("删除我的数据")
    her.answer("确认删除")
    her.sees("今天，想挑点什么")
    expect(her.screen.locator(".message")).to_have_count(0)
    assert "油皮" not in her.page.evaluate("JSON.stringify(localStorage)")
    her.page.reload()
    her.tap("我的")
    her.sees("还没有档案")
    assert her.events[-1]["sessionId"] != old_session


def test_shopper_is_offered_no_merchant_pages_and_is_refused_at_their_door(her):
    expect(her.button("商家")).to_have_count(0)
    her.page.evaluate("wx.navigateTo({url: '/merchant/pages/home/index'})")
    her.sees("只有店员能使用")


def test_page_around_the_phone_shows_the_last_turn_and_switches_to_the_merchant(desk, context):
    page = context.new_page()
    page.set_viewport_size({"width": 1100, "height": 820})
    page.goto(desk.url)
    phone = page.frame_locator("iframe")
    phone.get_by_role("textbox").fill("油皮粉底液")
    phone.get_by_role("textbox").press("Enter")
    expect(page.locator("#trace")).to_contain_text("skin_type = oily")
    expect(page.locator("#timing")).to_contain_text(re.compile(r"\d+ ms"))
    page.get_by_label("商家").check()
    expect(phone.get_by_role("button", name="商家")).to_be_visible()


def test_new_bubbles_are_appended_without_resending_the_list(her):
    her.page.evaluate("""() => {
        const [chat] = getCurrentPages(), setData = chat.setData.bind(chat);
        window.keys = [];
        chat.setData = (data, done) => { keys.push(...Object.keys(data)); setData(data, done); };
    }""")
    her.say("口红")
    her.say("换一批")
    expect(her.screen.locator(".bubble--guide").get_by_text("口红")).to_have_count(2)
    keys = her.page.evaluate("keys")
    assert "messages[3]" in keys and "messages" not in keys


def test_product_opened_from_a_shared_link_can_still_match_her_shade(her):
    her.page.evaluate("wx.reLaunch({url: '/pages/product/index?id=foundation-02'})")
    her.tap("帮我选色号")
    her.tap("二白")
    her.tap("暖调")
    her.sees("建议色号")


def test_sharing_the_chat_sends_a_packaged_picture_and_no_screenshot(her):
    picture = her.page.evaluate("getCurrentPages()[0].onShareAppMessage().imageUrl")
    assert (APP / picture.lstrip("/")).read_bytes().startswith(b"\x89PNG")


def test_composer_comes_down_on_blur_when_the_keyboard_reports_no_closing(her):
    her.fill("想找什么", "口红")
    her.screen.locator("wx-input").evaluate("input => input.emit('keyboardheightchange', {height: 300})")
    expect(her.button("购物车")).to_have_count(0)
    her.field("想找什么").blur()
    expect(her.button("购物车")).to_be_visible()


def test_card_does_not_repeat_the_brand_that_starts_a_title(her):
    titles = {"雾屿": ["雾屿水润面霜", "WUYU/雾屿 水润面霜", "新品雾屿面霜", "雾屿"], "MIST": ["MISTY面霜"]}

    def retitled(route):
        reply = route.fetch().json()
        cards = [{"id": name, "brand": brand, "name": name} for brand in titles for name in titles[brand]]
        route.fulfill(json=reply | {"products": [reply["products"][0] | card for card in cards]})

    her.page.route("**/agent", retitled)
    her.say("油皮粉底液")
    expect(her.screen.locator(".product__name")).to_have_text(
        ["水润面霜", "水润面霜", "新品雾屿面霜", "雾屿", "MISTY面霜"]
    )


def test_product_with_a_mall_page_is_bought_there(her, desk):
    desk.act("products.edit", id="foundation-02", set={"pagePath": "/pages/me/index"})
    her.say("芮珂缇原肌柔焦粉底液多少钱")
    her.tap(her.cards().first)
    her.tap("去购买")
    her.sees("我的肤质档案")
    assert all(event.get("tap", {}).get("do") != "start_purchase" for event in her.events)
