// Stands in for the Vulkan loader, whose path is REAL_LOADER, and fails on request.
//
// A test asks for a fault by writing the file that VULKAN_FAULT names:
//
//     FUNCTION SKIP TIMES RESULT
//
// After SKIP more calls of that function, the next TIMES calls return RESULT, and the file is removed.
// A device that has returned VK_ERROR_DEVICE_LOST stays lost, as a real one does.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEVICE_LOST (-4)

// A device and its queues all start with the same pointer, to the loader's table for that device.
typedef struct { void *table; } *Handle;

static void *lost_table;

// The loader's exported functions find the right driver from their first argument.
static void *real(const char *function) {
    static void *loader;
    if (!loader) loader = dlopen(REAL_LOADER, RTLD_NOW);
    return dlsym(loader, function);
}

static int requested_result(const char *function) {
    const char *path = getenv("VULKAN_FAULT");
    FILE *file = fopen(path, "r+");
    if (!file) return 0;
    char name[64];
    int skip, times, result;
    if (fscanf(file, "%63s %d %d %d", name, &skip, &times, &result) != 4 || strcmp(name, function)) {
        fclose(file);
        return 0;
    }
    int is_due = skip == 0;
    if (is_due) times--; else skip--;
    rewind(file);
    fprintf(file, "%s %d %d %d\n", name, skip, times, result);
    fclose(file);
    if (times == 0) remove(path);
    return is_due ? result : 0;
}

static int fault(const char *function, Handle handle, const char *wait_idle) {
    if (handle->table == lost_table) return DEVICE_LOST;
    int result = requested_result(function);
    if (result == DEVICE_LOST && wait_idle) {
        // The real driver must finish, since the caller will now free what its commands use.
        ((int (*)(Handle))real(wait_idle))(handle);
        lost_table = handle->table;
    }
    return result;
}

#define ON_DEVICE "vkDeviceWaitIdle"
#define ON_QUEUE "vkQueueWaitIdle"
#define FALLIBLE(X) \
    X(vkCreateDevice, NULL, (Handle h, void *a, void *b, void *c), (h, a, b, c)) \
    X(vkCreateSwapchainKHR, ON_DEVICE, (Handle h, void *a, void *b, void *c), (h, a, b, c)) \
    X(vkAcquireNextImageKHR, ON_DEVICE, \
      (Handle h, uint64_t a, uint64_t b, uint64_t c, uint64_t d, void *e), (h, a, b, c, d, e)) \
    X(vkGetSemaphoreCounterValue, ON_DEVICE, (Handle h, uint64_t a, void *b), (h, a, b)) \
    X(vkWaitSemaphores, ON_DEVICE, (Handle h, void *a, uint64_t b), (h, a, b)) \
    X(vkDeviceWaitIdle, ON_DEVICE, (Handle h), (h)) \
    X(vkQueueSubmit, ON_QUEUE, (Handle h, uint32_t a, void *b, uint64_t c), (h, a, b, c)) \
    X(vkQueuePresentKHR, ON_QUEUE, (Handle h, void *a), (h, a)) \
    X(vkQueueWaitIdle, ON_QUEUE, (Handle h), (h))

#define DEFINE(function, wait_idle, parameters, arguments) \
    static int our_##function parameters { \
        int result = fault(#function, h, wait_idle); \
        return result ? result : ((int (*) parameters)real(#function)) arguments; \
    }
FALLIBLE(DEFINE)

static void our_vkDestroyDevice(Handle device, void *allocator) {
    if (device->table == lost_table) lost_table = NULL;
    ((void (*)(Handle, void *))real("vkDestroyDevice"))(device, allocator);
}

static void *our_vkGetDeviceProcAddr(Handle device, const char *name);

static void *look_up(const char *through, Handle handle, const char *name) {
    void *found = ((void *(*)(Handle, const char *))real(through))(handle, name);
#define REPLACE(function, ...) if (found && !strcmp(name, #function)) return our_##function;
    FALLIBLE(REPLACE)
    REPLACE(vkDestroyDevice)
    REPLACE(vkGetDeviceProcAddr)
    return found;
}

static void *our_vkGetDeviceProcAddr(Handle device, const char *name) {
    return look_up("vkGetDeviceProcAddr", device, name);
}

void *vkGetInstanceProcAddr(Handle instance, const char *name) {
    return look_up("vkGetInstanceProcAddr", instance, name);
}
