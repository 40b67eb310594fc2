"""What a user does to a widget's controls, and reads off its picture."""

from playwright.sync_api import expect


def click(output, *labels):
    for label in labels:
        output.get_by_role("button", name=label, exact=True).click()


def slider(output, label):
    name = output.page.get_by_text(label, exact=True)
    return output.locator(".plsa-slider-control").filter(has=name)


def nudge(output, label, *keys):
    for key in keys:
        slider(output, label).get_by_role("slider").press(key)


def enter(output, label, value):
    box = output.get_by_label(label, exact=True)
    box.fill(str(value))
    box.press("Enter")


def shows(output, name, value, places=3):
    expect(output.locator(f".plsa-{name}")).to_have_text(f"{value:z,.{places}f}".replace("-", "−"))
