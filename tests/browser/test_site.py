from tests.browser.checks import assert_accessible, become_administrator


def test_first_start_creates_the_administrator_once(server, page, phone):
    become_administrator(page, server)
    assert_accessible(page)

    phone.goto(server.admin_link)
    assert phone.get_by_role("heading", level=1).inner_text() == "This link does not work"
    assert_accessible(phone)
