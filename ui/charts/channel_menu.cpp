#include "ui/charts/channel_menu.h"

#include "physics/run/channels.h"
#include "physics/scene/lesson.h"
#include "physics/scene/things.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/kit/search_button.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>
#include <QMenu>

#include <algorithm>
#include <map>

namespace polhode::ui {

namespace {

/// As many as fit a small screen. Any other is offered once it is selected.
constexpr std::size_t mostSubjectsOffered = 22;

std::vector<Id> subjectsOffered(const Document& document, const std::vector<Channel>& ticked) {
    const Scene& scene = document.scene();
    std::vector<Id> subjects;
    const auto offer = [&](Id id) {
        if (subjects.size() < mostSubjectsOffered && id != Id::World &&
            std::ranges::find(subjects, id) == subjects.end() && !quantitiesOf(scene, id).empty()) {
            subjects.push_back(id);
        }
    };
    std::ranges::for_each(ticked, offer, &Channel::subject);
    std::ranges::for_each(document.selection().ids(), offer);
    std::ranges::for_each(idsIn(scene), offer);
    subjects.push_back(Id::World);
    return subjects;
}

/// The parts of a vector, or the kinds of energy, share a submenu.
void addQuantities(QMenu& menu, const Scene& scene, Id subject, const std::vector<Channel>& ticked,
                   const std::function<void(const Channel&)>& choose) {
    std::map<QString, QMenu*> families{{QString(), &menu}};
    for (const Quantity* row : quantitiesOf(scene, subject)) {
        const Quantity& quantity = *row;
        const Channel channel{subject, quantity.key};
        if (isChannelHidden(scene, channel)) {
            continue;
        }
        const QString key = QString::fromStdString(quantity.key);
        const qsizetype dot = key.indexOf('.');
        const QString family = dot < 0 ? QString() : key.left(dot);
        QMenu*& home = families[family];
        home = home != nullptr ? home : menu.addMenu(family);
        home->setToolTipsVisible(true);
        QAction* action = home->addAction(key.mid(dot + 1), &menu, [=] { choose(channel); });
        action->setToolTip(tableText(quantity.sentence));
        action->setCheckable(true);
        action->setChecked(std::ranges::find(ticked, channel) != ticked.end());
    }
}

} // namespace

void addChannelMenus(QMenu& menu, const Document& document, const std::vector<Channel>& ticked,
                     const std::function<void(const Channel&)>& choose) {
    for (const Id subject : subjectsOffered(document, ticked)) {
        QMenu* channels =
            menu.addMenu(menuText(QString::fromStdString(nameOf(document.scene(), subject))));
        QObject::connect(
            channels, &QMenu::aboutToShow, channels,
            [=, &document] { addQuantities(*channels, document.scene(), subject, ticked, choose); },
            Qt::SingleShotConnection);
    }
}

void searchChannels(QWidget& anchor, const Document& document, const std::vector<Channel>& ticked,
                    const std::function<void(const Channel&)>& choose) {
    const Scene& scene = document.scene();
    std::vector<SearchChoice> choices;
    for (const Id subject : subjectsOffered(document, ticked)) {
        for (const Quantity* quantity : quantitiesOf(scene, subject)) {
            const Channel channel{subject, quantity->key};
            if (isChannelHidden(scene, channel)) {
                continue;
            }
            const QString words =
                QString::fromStdString(quantity->key).replace('.', ' ').replace('_', ' ');
            const QString tick = std::ranges::count(ticked, channel) > 0 ? "✓ " : "";
            choices.push_back({tick + QString::fromStdString(nameOf(scene, subject)) + ": " + words,
                               unitText(document.units().unitFor(quantity->dimension)),
                               QString::fromStdString(channelName(scene, channel)),
                               tableText(quantity->sentence), [=] { choose(channel); }});
        }
    }
    showSearch(std::move(choices), anchor);
}

} // namespace polhode::ui
