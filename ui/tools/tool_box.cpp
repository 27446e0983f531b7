#include "ui/tools/tool_box.h"

#include "physics/core/variants.h"
#include "physics/scene/lesson.h"
#include "ui/document/document.h"
#include "ui/kit/icons.h"
#include "ui/things/joints/joints.h"
#include "ui/tools/create/apparatus_tools.h"
#include "ui/tools/create/chain_tool.h"
#include "ui/tools/create/joint_tool.h"
#include "ui/tools/create/machine_tools.h"
#include "ui/tools/create/outline_tool.h"
#include "ui/tools/create/row_tool.h"
#include "ui/tools/create/shape_tools.h"
#include "ui/tools/create/soft_tools.h"
#include "ui/tools/create/stadium_tool.h"
#include "ui/tools/create/tank_tool.h"
#include "ui/tools/create/top_tool.h"
#include "ui/tools/measure/instrument_tool.h"
#include "ui/tools/palette.h"
#include "ui/tools/soft_body/knife_tool.h"
#include "ui/tools/soft_body/pin_tool.h"
#include "ui/tools/touch/blow_tool.h"
#include "ui/tools/touch/hand_tool.h"
#include "ui/tools/touch/push_tool.h"
#include "ui/tools/transform/move_tool.h"
#include "ui/tools/transform/resize_tool.h"
#include "ui/tools/transform/rotate_tool.h"
#include "ui/tools/transform/select_tool.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QActionGroup>
#include <QToolBar>
#include <QToolButton>
#include <QWindow>

#include <vector>

namespace polhode::ui {

struct ToolBox::Parts {
    SceneView* view = nullptr; ///< null once it is destroyed
    std::vector<std::unique_ptr<Tool>> tools;
    Tool* current = nullptr;
    QList<QAction*> actions;
    QList<QAction*> options;
    QList<QAction*> addActions;

    /// The tools from `first` up to `end` share a button.
    struct Group {
        QString name;
        QString title;
        qsizetype first = 0;
        qsizetype end = 0;
    };
    std::vector<Group> groups;

    template <class Kind, class... Arguments>
    void add(Document& document, const Arguments&... arguments) {
        tools.push_back(std::make_unique<Kind>(document, *view, arguments...));
        if (!groups.empty()) {
            groups.back().end = std::ssize(tools);
        }
    }

    void beginGroup(const QString& name, const QString& title) {
        groups.push_back({name, title, std::ssize(tools)});
    }

    QList<QAction*> actionsOf(const Group& group) const {
        return actions.mid(group.first, group.end - group.first);
    }

    /// Those that have a key, or those that have none.
    void addJointTools(Document& document, bool keyed) {
        auto types = oneOfEach<JointType>();
        std::ranges::stable_sort(types, {},
                                 [](const JointType& type) { return toolInfoOf(type).place; });
        for (const JointType& type : types) {
            if (const JointToolInfo info = toolInfoOf(type);
                info.shortcut.isEmpty() != keyed && info.gesture != JointGesture::OwnTool) {
                add<JointTool>(document, type);
            }
        }
    }

    void addCreationTools(Document& document) {
        add<SphereTool>(document);
        add<BoxTool>(document);
        add<CylinderTool>(document);
        add<TopTool>(document);
        add<SegmentTool>(document);
        addJointTools(document, true);
        beginGroup("palette-shapes", tr("More shapes"));
        add<CapsuleTool>(document);
        add<ConeTool>(document);
        add<EllipsoidTool>(document);
        add<OutlineTool>(document, OutlineTool::Solid::Polygon);
        add<OutlineTool>(document, OutlineTool::Solid::Lathe);
        beginGroup("palette-apparatus", tr("Apparatus"));
        add<RampTool>(document);
        add<OutlineTool>(document, OutlineTool::Solid::Ribbon);
        add<StadiumTool>(document);
        add<TankTool>(document);
        add<PendulumTool>(document);
        add<ChainTool>(document);
        add<RowTool>(document, RowTool::Piece::Domino);
        add<RowTool>(document, RowTool::Piece::Copy);
        beginGroup("palette-joints", tr("Joints and forces"));
        addJointTools(document, false);
        add<GearTool>(document);
        add<TrackTool>(document);
        add<ForceTool>(document);
        beginGroup("palette-soft", tr("Cloth and soft bodies"));
        add<ClothTool>(document);
        add<RingTool>(document);
        add<SoftBlockTool>(document);
        add<PinTool>(document);
        add<KnifeTool>(document);
        beginGroup("palette-instruments", tr("Instruments"));
        using enum InstrumentType;
        for (const InstrumentType type : {Ruler, Protractor, LightGate, Grid, Label, Strobe}) {
            add<InstrumentTool>(document, type);
        }
    }

    void followLock(const Scene& scene) const {
        for (qsizetype i = 0; const auto& tool : tools) {
            QAction* action = actions[i++];
            action->setEnabled(view != nullptr && view->surface() != nullptr &&
                               (!isLocked(scene) || tool->info().servesPupils));
            if (action->isChecked() && !action->isEnabled()) {
                actions.front()->setChecked(true);
            }
        }
    }

    void use(Tool& tool) {
        if (auto* creating = dynamic_cast<CreateTool*>(current)) {
            creating->cancel(); // an outline stays open between clicks
        }
        current = &tool;
        view->setPointerHandler(&tool);
        if (QWindow* surface = view->surface()) {
            surface->setCursor(tool.info().adds ? Qt::CrossCursor : Qt::ArrowCursor);
        }
    }
};

ToolBox::ToolBox(Document& document, SceneView& view, QObject* parent)
    : QObject(parent), parts_(std::make_unique<Parts>()) {
    Parts& p = *parts_;
    p.view = &view;
    connect(&view, &QObject::destroyed, this, [this] { parts_->view = nullptr; });
    p.add<SelectTool>(document);
    p.add<MoveTool>(document);
    p.add<RotateTool>(document);
    p.add<ResizeTool>(document);
    p.add<HandTool>(document);
    p.add<PushTool>(document);
    p.add<BlowTool>(document);
    p.addCreationTools(document);

    auto* group = new QActionGroup(this);
    for (const auto& tool : p.tools) {
        const ToolInfo info = tool->info();
        auto* action = new QAction(icon(info.name), info.text, group);
        action->setObjectName(info.name);
        action->setCheckable(true);
        action->setShortcut(QKeySequence(info.shortcut));
        action->setToolTip(info.shortcut.isEmpty()
                               ? info.text + '\n' + info.hint
                               : tr("%1 (%2)\n%3").arg(info.text, info.shortcut, info.hint));

        connect(action, &QAction::toggled, this, [this, chosen = tool.get()](bool checked) {
            if (checked && parts_->view != nullptr) {
                parts_->use(*chosen);
                Q_EMIT hintChanged(hint());
            }
        });
        if (QAction* options = tool->options()) {
            options->setVisible(false);
            connect(action, &QAction::toggled, options, &QAction::setVisible);
            p.options.append(options);
        }
        p.actions.append(action);
        if (info.adds) {
            p.addActions.append(action);
        }
    }
    view.addActions(p.actions);
    p.actions.front()->setChecked(true);
    p.followLock(document.scene());
    connect(&document, &Document::sceneChanged, this,
            [this, &document] { parts_->followLock(document.scene()); });
    connect(&document, &Document::loaded, this,
            [this] { parts_->actions.front()->setChecked(true); });
}

ToolBox::~ToolBox() {
    if (parts_->view != nullptr) {
        parts_->view->setPointerHandler(nullptr);
    }
}

QList<QAction*> ToolBox::actions() const {
    return parts_->actions;
}

QList<QAction*> ToolBox::addActions() const {
    return parts_->addActions;
}

void ToolBox::fillStrip(QToolBar& strip, QToolBar& bar) const {
    strip.addActions(parts_->actions.first(parts_->groups.front().first));
    strip.insertSeparator(parts_->addActions.front());
    strip.addSeparator();
    for (const Parts::Group& group : parts_->groups) {
        const auto* menu =
            new PaletteGroup(group.name, group.title, parts_->actionsOf(group), &strip);
        QToolBar& home = &group == &parts_->groups.back() ? bar : strip;
        home.addAction(menu->menuAction());
        qobject_cast<QToolButton*>(home.widgetForAction(menu->menuAction()))
            ->setPopupMode(QToolButton::InstantPopup);
    }
}

void ToolBox::fillAddMenu(QMenu& menu) const {
    menu.addActions(parts_->addActions);
    for (const Parts::Group& group : parts_->groups) {
        menu.insertSeparator(parts_->actions[group.first]);
    }
}

QList<QAction*> ToolBox::options() const {
    return parts_->options;
}

QString ToolBox::hint() const {
    return parts_->current->info().hint;
}

} // namespace polhode::ui
