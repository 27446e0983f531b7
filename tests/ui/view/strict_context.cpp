#include "tests/ui/view/strict_context.h"

#include "ui/view/gl/objects.h"

#include <array>
#include <map>
#include <set>
#include <utility>

namespace polhode::ui {
namespace {

StrictContext* strictContext = nullptr;

Gl& currentGl() {
    return *QOpenGLContext::currentContext()->extraFunctions();
}

void requireOfGl(bool holds, const QString& fault) {
    if (!holds) {
        strictContext->faults << fault;
    }
}

GLint attachmentParameter(GLenum target, GLenum attachment, GLenum name) {
    GLint value = 0;
    currentGl().glGetFramebufferAttachmentParameteriv(target, attachment, name, &value);
    return value;
}

/// Of the first level of the bound texture.
GLint levelParameter(GLenum name) {
    GLint value = 0;
    currentGl().glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &value);
    return value;
}

/// 0 if nothing is attached.
GLint attachedFormat(GLenum target, GLenum attachment) {
    Gl& gl = currentGl();
    const GLint type =
        attachmentParameter(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE) {
        return 0;
    }
    const GLint name =
        attachmentParameter(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    GLint format = 0;
    if (type == GL_RENDERBUFFER) {
        gl.glBindRenderbuffer(GL_RENDERBUFFER, name);
        gl.glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
        return format;
    }
    const int bound = glInteger(gl, GL_TEXTURE_BINDING_2D);
    gl.glBindTexture(GL_TEXTURE_2D, name);
    format = levelParameter(GL_TEXTURE_INTERNAL_FORMAT);
    gl.glBindTexture(GL_TEXTURE_2D, bound);
    return format;
}

/// Section 4.3.2: where either framebuffer has samples, their formats must be identical.
void checkBlit() {
    Gl& gl = currentGl();
    const int to = glInteger(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, glInteger(gl, GL_READ_FRAMEBUFFER_BINDING));
    const bool resolves = glInteger(gl, GL_SAMPLE_BUFFERS) > 0;
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    strictContext->resolves += resolves ? 1 : 0;
    if (resolves || glInteger(gl, GL_SAMPLE_BUFFERS) > 0) {
        for (const GLenum attachment : {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT}) {
            const GLint format = attachedFormat(GL_READ_FRAMEBUFFER, attachment);
            requireOfGl(format != GL_RGBA &&
                            format == attachedFormat(GL_DRAW_FRAMEBUFFER, attachment),
                        "a blit with samples has formats that may differ");
        }
    }
}

/// The type of sampler on each unit that the bound program reads.
std::map<int, GLenum> samplersInUse() {
    Gl& gl = currentGl();
    const int program = glInteger(gl, GL_CURRENT_PROGRAM);
    GLint count = 0;
    gl.glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::map<int, GLenum> samplers;
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 64> name{};
        GLint size = 0;
        GLenum type = 0;
        gl.glGetActiveUniform(program, i, name.size(), nullptr, &size, &type, name.data());
        if (type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_SHADOW) {
            GLint unit = 0;
            gl.glGetUniformiv(program, gl.glGetUniformLocation(program, name.data()), &unit);
            requireOfGl(samplers.emplace(unit, type).second, "two samplers share a unit");
        }
    }
    return samplers;
}

void checkTextures() {
    constexpr int unitsChecked = 16; // as many as every driver has
    Gl& gl = currentGl();
    std::set<GLint> targets;
    for (const GLenum attachment : {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT}) {
        if (attachmentParameter(GL_DRAW_FRAMEBUFFER, attachment,
                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE) {
            targets.insert(attachmentParameter(GL_DRAW_FRAMEBUFFER, attachment,
                                               GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
        }
    }
    const std::map<int, GLenum> samplers = samplersInUse();
    const int active = glInteger(gl, GL_ACTIVE_TEXTURE);
    for (int unit = 0; unit < unitsChecked; ++unit) {
        gl.glActiveTexture(GL_TEXTURE0 + unit);
        requireOfGl(!targets.contains(glInteger(gl, GL_TEXTURE_BINDING_2D)),
                    "a texture is bound while it is drawn into");
        if (const auto sampler = samplers.find(unit); sampler != samplers.end()) {
            GLint comparison = 0;
            gl.glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, &comparison);
            requireOfGl(levelParameter(GL_TEXTURE_WIDTH) > 0, "a sampled texture has no storage");
            requireOfGl((comparison != GL_NONE) == (sampler->second == GL_SAMPLER_2D_SHADOW),
                        "a sampler is not of its texture's type");
        }
    }
    gl.glActiveTexture(active);
}

/// A driver may fetch from every enabled array, whether or not the program reads it.
void checkArrays() {
    constexpr GLuint attributesChecked = 16;
    Gl& gl = currentGl();
    requireOfGl(glInteger(gl, GL_VERTEX_ARRAY_BINDING) != 0, "no vertex array is bound");
    for (GLuint location = 0; location < attributesChecked; ++location) {
        GLint enabled = 0;
        gl.glGetVertexAttribiv(location, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        if (enabled != 0) {
            GLint buffer = 0;
            GLint bytes = 0;
            gl.glGetVertexAttribiv(location, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
            gl.glBindBuffer(GL_COPY_READ_BUFFER, buffer);
            gl.glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
            requireOfGl(bytes > 0, "an enabled array is empty");
        }
    }
}

void checkDraw() {
    ++strictContext->draws;
    checkTextures();
    checkArrays();
}

/// Has `Check` run before each call through an entry of Qt's table of functions. Each type of entry
/// can be given one check.
template <void (*Check)(), class... Arguments>
void intercept(void(QOPENGLF_APIENTRYP& entry)(Arguments...)) {
    static void(QOPENGLF_APIENTRYP original)(Arguments...);
    original = entry;
    entry = [](Arguments... arguments) {
        Check();
        original(arguments...);
    };
}

/// Qt keeps that table in a protected member.
struct FunctionTable : QOpenGLFunctions {
    static QOpenGLFunctionsPrivate& of(QOpenGLFunctions& functions) {
        return *(functions.*&FunctionTable::d_ptr);
    }
};

} // namespace

StrictContext::StrictContext() {
    QSurfaceFormat format(QSurfaceFormat::DebugContext);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    surface_.setFormat(format);
    surface_.create();
    context_.setFormat(format);
    if (!context_.create() || !context_.makeCurrent(&surface_)) {
        qFatal("there is no OpenGL 3.3");
    }
    strictContext = this;
    // Where the driver has no log, `takeFaults` still asks for its errors.
    if (logger_.initialize()) {
        QObject::connect(&logger_, &QOpenGLDebugLogger::messageLogged, &logger_,
                         [](const QOpenGLDebugMessage& message) {
                             using enum QOpenGLDebugMessage::Type;
                             const QOpenGLDebugMessage::Types bad =
                                 ErrorType | DeprecatedBehaviorType | UndefinedBehaviorType |
                                 PortabilityType;
                             requireOfGl(!bad.testFlag(message.type()), message.message());
                         });
        logger_.startLogging(QOpenGLDebugLogger::SynchronousLogging);
    }
    QOpenGLFunctionsPrivate& table = FunctionTable::of(currentGl());
    auto& extra = static_cast<QOpenGLExtraFunctionsPrivate&>(table);
    intercept<checkDraw>(table.f.DrawArrays);
    intercept<checkDraw>(extra.f.DrawArraysInstanced);
    intercept<checkDraw>(extra.f.DrawElementsInstanced);
    intercept<checkBlit>(extra.f.BlitFramebuffer);
}

StrictContext::~StrictContext() {
    logger_.stopLogging();
    strictContext = nullptr;
}

QString StrictContext::takeFaults() {
    const GLenum error = context_.functions()->glGetError();
    requireOfGl(error == GL_NO_ERROR, QString("OpenGL error %1").arg(error, 0, 16));
    faults.removeDuplicates();
    return std::exchange(faults, {}).join('\n');
}

} // namespace polhode::ui
